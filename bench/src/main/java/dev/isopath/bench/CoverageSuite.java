package dev.isopath.bench;

/** Whether the error bars are honest: the share of 2,000 seeds whose 95% interval covers the reference. */
final class CoverageSuite {
    private CoverageSuite() {}

    static void measure(Table table) {
        for (Coverage coverage : Coverage.CASES) table.between(coverage + ", %", 100 * coverage.share(2000), 90, 98);
    }
}
