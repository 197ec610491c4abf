public class Total { static long total(int n) { return n > 0 ? grader.value(n - 1) + total(n - 1) : 0; } }
