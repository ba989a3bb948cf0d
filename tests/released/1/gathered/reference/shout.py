# No need to import spare here.
from loud import loudly

print(loudly(input()))
