package dev.isopath.bench;

import java.util.List;

/** The speed of the public sampler, beside those that a JVM user would take instead. */
final class NormalsSuite {
    /** A fill alone takes some seconds to move to the Vector API, so it is put there from the start. */
    private static final List<String> ON_VECTOR_API = List.of(Jmh.VECTOR.get(0), "-Disopath.kernels=vector");

    private NormalsSuite() {}

    static void measure(Table table) {
        double vector = nanoseconds(table, "Bulk fill on the Vector API", "fill", ON_VECTOR_API);
        double plain = nanoseconds(table, "Bulk fill with no JVM flag", "fill", Jmh.NO_FLAG);
        race(table, "Commons RNG's Box-Muller", "commonsBoxMuller", 7, vector, plain);
        race(table, "Commons RNG's ziggurat", "commonsZiggurat", 1.3, vector, plain);
        race(table, "The JDK's nextGaussian", "jdkNextGaussian", 1.3, vector, plain);
        nanoseconds(table, "Commons RNG's polar method", "commonsPolar", Jmh.NO_FLAG);
        nanoseconds(table, "Commons Statistics' inverse normal", "commonsInverse", Jmh.NO_FLAG);
        nanoseconds(table, "One at a time, with no JVM flag", "oneAtATime", Jmh.NO_FLAG);
        nanoseconds(table, "The plain transform", "plainFormula", Jmh.NO_FLAG);
    }

    private static void race(Table table, String name, String method, double target, double vector, double plain) {
        double peer = nanoseconds(table, name, method, Jmh.NO_FLAG);
        table.atLeast(name + ": time over the bulk fill's", peer / vector, target);
        table.atLeast(name + ": the same with no JVM flag", peer / plain, target);
    }

    private static double nanoseconds(Table table, String name, String method, List<String> flags) {
        double each = Jmh.run(NormalsBenchmark.class, method, flags).seconds() * 1e9 / NormalsBenchmark.LENGTH;
        table.figure(name + ", ns a value", each);
        return each;
    }
}
