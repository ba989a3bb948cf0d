#include <bits/stdc++.h>
using namespace std;

int main() {
    vector<long> a(4), b(4);
    for (long &number : a) cin >> number;
    for (long &number : b) cin >> number;
    long x = max(a[0], b[0]), w = min(a[0] + a[2], b[0] + b[2]) - x;
    long y = max(a[1], b[1]), h = min(a[1] + a[3], b[1] + b[3]) - y;
    if (w >= 0 && h >= 0) cout << "HIT: " << x << " " << y << " " << w << " " << h << endl;
    else cout << "MISS" << endl;
}
