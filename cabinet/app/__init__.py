"""Start-up, the loop, and what runs above every scene."""
