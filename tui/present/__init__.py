"""What every front end shows: a scene goes in, and the words and the actions on offer come out.

Nothing here does I/O, and what comes out is plain data that survives JSON. A front end lays it
out, and sends back an action's id with the step that it was offered on.
"""
