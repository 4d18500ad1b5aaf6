"""`cabinet web`: the boards on phones and a television, and signing a score by phone.

One worker thread does all that touches the disk. A few times a second it looks at the store, and when the boards have
changed it renders them once, as an `Edition`. The event loop only hands those bytes out, so a crowd costs the store
nothing.
"""
