#define MAX 10

void product(int n, int a[][MAX], int b[][MAX], int result[][MAX]) {
    for (int row = 0; row < n; row++) {
        for (int column = 0; column < n; column++) {
            result[row][column] = 0;
            for (int k = 0; k < n; k++) {
                result[row][column] += a[row][k] * b[k][column];
            }
        }
    }
}
