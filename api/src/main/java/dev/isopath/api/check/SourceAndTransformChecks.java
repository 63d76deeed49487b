package dev.isopath.api.check;

import dev.isopath.engine.normal.NormalSampler;
import dev.isopath.engine.normal.NormalStream;
import dev.isopath.engine.normal.Sampler;
import java.util.List;
import org.apache.commons.rng.core.source64.L128X256Mix;

/** Tests a candidate's source of uniforms and its transform, each without the other. */
final class SourceAndTransformChecks {
    private static final int CELLS = 512;
    private static final int GRID = 16;

    /** A few units in the last place of the largest normal, which is what both kernel sets may be off by. */
    private static final double ROUNDING = 2e-14;

    private final long[] cells = new long[CELLS];
    private final long[][] grid = new long[GRID][GRID];
    private double products;
    private double largestGap;

    private SourceAndTransformChecks() {}

    static List<Finding> source(Sampler uniforms, long count, Chunks chunks) {
        SourceAndTransformChecks sums = new SourceAndTransformChecks();
        chunks.each(uniforms, count, sums::addUniforms);
        CheckGroup group = new CheckGroup("source");
        group.even("uniforms are evenly spread", sums.cells);
        group.centred("neighbours are uncorrelated", sums.products, count / 2, 1.0 / 144);
        group.independent("neighbours are independent", sums.grid);
        return group.findings();
    }

    /** Feeds the transform from a generator of another family than any candidate's. */
    static List<Finding> transform(Candidate candidate, NormalStream seeds, long count, Chunks chunks) {
        Histogram histogram = new Histogram();
        PairChecks pairs = new PairChecks();
        chunks.each(candidate.transform(new L128X256Mix(seeds.longs(8).toArray())), count, values -> {
            histogram.add(values);
            pairs.add(values);
        });
        CheckGroup group = new CheckGroup("transform");
        histogram.testFit(group, "normal on another source");
        pairs.testAngleAndRadius(group, "independent on another source");
        return group.findings();
    }

    /** Carries the plain transform's verdict over to the kernels. */
    static List<Finding> kernels(NormalStream stream, long count, Chunks chunks) {
        SourceAndTransformChecks sums = new SourceAndTransformChecks();
        NormalSampler plain = NormalSampler.over(stream.uniforms()::sample);
        chunks.each(stream, count, values -> {
            for (double z : values) sums.largestGap = Math.max(sums.largestGap, Math.abs(z - plain.sample()));
        });
        CheckGroup group = new CheckGroup("transform");
        group.atMost("kernels match the formula", "largest gap", sums.largestGap, ROUNDING);
        return group.findings();
    }

    private void addUniforms(double[] uniforms) {
        for (double u : uniforms) cells[PairChecks.cell(u, CELLS)]++;
        for (int i = 0; i + 1 < uniforms.length; i += 2) {
            products += (uniforms[i] - 0.5) * (uniforms[i + 1] - 0.5);
            grid[PairChecks.cell(uniforms[i], GRID)][PairChecks.cell(uniforms[i + 1], GRID)]++;
        }
    }
}
