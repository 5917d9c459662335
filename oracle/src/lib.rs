//! Cross-check a make/unmake engine against a copy-and-play reference, and shrink what differs.
