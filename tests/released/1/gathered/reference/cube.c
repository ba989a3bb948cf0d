#include "square.h"

int cube(int side) { return side * square(side); }
