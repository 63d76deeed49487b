package dev.isopath.bench;

/** The yardstick of start-up. */
final class Hello {
    private Hello() {}

    public static void main(String[] args) {
        System.out.println("Hello, world");
    }
}
