"""The table of boards, and the back ends that build, call and measure on them."""
