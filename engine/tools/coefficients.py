"""Fits the kernels' polynomials and prints them as Java literals, lowest power first. Needs mpmath.

Each fit minimises the largest relative error on Chebyshev points by Lawson's reweighting of least squares.
"""
from mpmath import mp, mpf, matrix, qr_solve, cos, sin, pi, log, exp, sqrt, atanh, erfc, erfinv, findroot, polyval

mp.dps = 60


def fit(name, f, low, high, top, bottom=0, size=lambda x, y: y, points=90, rounds=14):
    """P(x) / Q(x) of degrees top and bottom, with Q(0) = 1. Errors are measured against size(x, f(x))."""
    xs = [low + (high - low) * ((1 - cos(pi * (i + 0.5) / points)) / 2) ** (2 if bottom else 1) for i in range(points)]
    ys = [f(x) for x in xs]
    weights, q = [mpf(1)] * points, [mpf(1)]
    for step in range(rounds):
        scale = [sqrt(w) / (size(x, y) * polyval(q[::-1], x)) for w, x, y in zip(weights, xs, ys)]
        rows = [[s * x**k for k in range(top + 1)] + [-s * y * x**k for k in range(1, bottom + 1)]
                for s, x, y in zip(scale, xs, ys)]
        solution = list(qr_solve(matrix(rows), matrix([s * y for s, y in zip(scale, ys)]))[0])
        p, q = solution[:top + 1], [mpf(1)] + solution[top + 1:]
        errors = [abs((polyval(p[::-1], x) / polyval(q[::-1], x) - y) / size(x, y)) for x, y in zip(xs, ys)]
        if step > 3:
            weights = [w * e / max(errors) for w, e in zip(weights, errors)]
    print(f"{name}: error {float(max(errors)):.1e}")
    for coefficients in [p, q] if bottom else [p]:
        print("  " + ", ".join(repr(float(c)) for c in coefficients))


def tail(x):
    return erfc(x / sqrt(2)) / 2


def central_quantile(w):
    """z / (p - 1/2) as a function of w = -log(4 p (1 - p))."""
    x = sqrt(1 - exp(-w))
    return 2 * sqrt(2) * erfinv(x) / x


def tail_quantile(t):
    """-z as a function of t = sqrt(-2 log p)."""
    return findroot(lambda z: log(tail(z)) + t * t / 2, t - 1 / t)


fit("log", lambda q: (2 * atanh(sqrt(q)) / sqrt(q) - 2) / q, 0, (3 - 2 * sqrt(2)) ** 2, 6, size=lambda q, y: 2 / q)
fit("exp", lambda r: (exp(r) - 1 - r) / r**2, -log(2) / 2, log(2) / 2, 9, size=lambda r, y: exp(r) / r**2)
fit("sine", lambda q: sin(2 * pi * sqrt(q)) / sqrt(q), 0, mpf(1) / 16, 8)
fit("mills", lambda x: tail(x) * exp(x * x / 2), 0, 1000, 9, 10, points=160)
fit("central quantile", central_quantile, 0, 9, 9, 9)
fit("tail quantile", lambda s: tail_quantile(s + 4), 0, 35, 9, 8)
