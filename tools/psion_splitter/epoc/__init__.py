"""Private. The file formats of EPOC release 5, a reader and a writer each."""
