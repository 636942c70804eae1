"""Scripts for developers of xecc. They are not part of the installed package."""
