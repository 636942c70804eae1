"""The back ends that use XMOS's own tools: xcc, then xsim or xrun. Private."""
