def twice(value):
    return value * 2


print(twice(int(input("Number: "))))
with open("log.txt", "w") as log:
    log.write("done\n")
