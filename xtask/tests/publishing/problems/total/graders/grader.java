public class grader {
    static int[] a;
    static int value(int i) { return a[i]; }
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        a = new int[in.nextInt()];
        for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
        System.out.println(Total.total(a.length));
    }
}
