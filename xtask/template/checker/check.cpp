// The values are those of input.format and output.format, and within their bounds.
void check(const Input& test, const Output& answer, const Output& output) {
    long long found = test.a[output.i - 1], best = test.a[answer.i - 1];
    if (found < best) reject("position ", output.i, " holds ", found, ", and the greatest is ", best);
    if (found > best) blame_jury("position ", output.i, " holds ", found, ", which is more than ", best);
}
