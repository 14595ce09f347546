"""Score results against labelled documents."""
