def twice(value):
    return value * 3


print(twice(int(input("Number: "))))
with open("log.txt", "w") as log:
    log.write("done\n")
