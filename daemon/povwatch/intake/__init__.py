"""Takes files from the inbox into the store, and gives the rows in force to the stages."""
