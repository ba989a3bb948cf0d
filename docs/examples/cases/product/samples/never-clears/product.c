void product(int n, int a[n][n], int b[n][n], int result[n][n]) {
    for (int row = 0; row < n; row++) {
        for (int column = 0; column < n; column++) {
            for (int k = 0; k < n; k++) {
                result[row][column] += a[row][k] * b[k][column];
            }
        }
    }
}
