"""What outlives a program: the model, its clock, input, drives and installer."""
