package dev.isopath.bench;

import dev.isopath.pricing.Method;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Time a path-step, and time to a given error, beside QuantLib and the JVM's libraries. It also draws the chart. */
final class PeerSuite {
    private static final int PEER_PATHS = 16_384;
    private static final int SOBOL_SEEDS = 4;

    private record Point(String job, String engine, double seconds, double error) {
        /** This run's own time if it meets an error, and otherwise extended at the square-root rate. */
        double secondsTo(double wanted) {
            return seconds * Math.max(1, Math.pow(error / wanted, 2));
        }
    }

    private final Table table;
    private final List<Point> points = new ArrayList<>();

    private PeerSuite(Table table) {
        this.table = table;
    }

    static void measure(Table table) {
        PeerSuite suite = new PeerSuite(table);
        suite.race("asian", "asian", 5.7818244079, 1e-4);
        suite.race("down-and-out", "barrier", 8.9138712244, 1e-3);
        suite.raceOnTheJvm();
        suite.draw();
    }

    private void race(String job, String quantLibJob, double reference, double wanted) {
        double plain =
                PricingBenchmark.cost(Jmh.VECTOR, job, Method.PLAIN, PEER_PATHS).seconds();
        double plainError = EstimatorSuite.error(job, Method.PLAIN, PEER_PATHS);
        double ours = Double.POSITIVE_INFINITY;
        for (long paths = 2048; paths <= 1 << 17; paths *= 4) {
            Point point = new Point(
                    job,
                    "Isopath auto",
                    PricingBenchmark.cost(Jmh.VECTOR, job, Method.AUTO, paths).seconds(),
                    EstimatorSuite.error(job, Method.AUTO, paths));
            points.add(point);
            ours = Math.min(ours, point.secondsTo(wanted));
        }
        addSquareRootLine(job, "Isopath plain", plain, plainError);
        table.figure(job + ": Isopath plain, ns a path-step", perStep(plain));

        double pseudoRandom = Double.parseDouble(
                Program.peer("quantlib", quantLibJob, PEER_PATHS, 1).output().get(0));
        addSquareRootLine(job, "QuantLib plain", pseudoRandom, plainError);
        table.figure(job + ": QuantLib plain, ns a path-step", perStep(pseudoRandom));

        double theirs = quantLibBest(job, quantLibJob + "-best", reference, wanted);
        table.figure(job + ": Isopath to an error of " + wanted + ", seconds", ours);
        table.figure(job + ": QuantLib's best to that error, seconds", theirs);
        table.atLeast(job + ": times sooner", theirs / ours, 1000);
    }

    /**
     * Seconds to an error. QuantLib's Sobol runs report no error, so it is measured against the reference, over
     * seeds (which pick its direction numbers past the tabulated ones) and path counts.
     */
    private double quantLibBest(String job, String quantLibJob, double reference, double wanted) {
        double soonest = Double.POSITIVE_INFINITY;
        for (int paths = 4096; paths <= 1 << 16; paths *= 2) {
            double seconds = 0;
            double squares = 0;
            for (int seed = 1; seed <= SOBOL_SEEDS; seed++) {
                List<String> words =
                        Program.peer("quantlib", quantLibJob, paths - 1, seed).output();
                seconds += Double.parseDouble(words.get(0)) / SOBOL_SEEDS;
                squares += Math.pow(Double.parseDouble(words.get(1)) - reference, 2) / SOBOL_SEEDS;
            }
            Point point = new Point(job, "QuantLib best", seconds, Math.sqrt(squares));
            points.add(point);
            soonest = Math.min(soonest, point.secondsTo(wanted));
        }
        return soonest;
    }

    private void raceOnTheJvm() {
        double finmath = Jmh.run(PeerBenchmark.class, "finmath", Jmh.NO_FLAG).seconds();
        addSquareRootLine("asian", "finmath-lib", finmath, EstimatorSuite.error("asian", Method.PLAIN, PEER_PATHS));
        table.figure("asian: finmath-lib, ns a path-step", perStep(finmath));
        for (String sampler : List.of("ziggurat", "boxMuller")) {
            double seconds = Jmh.run(PeerBenchmark.class, sampler, Jmh.NO_FLAG).seconds();
            table.figure("asian: a loop on Commons RNG's " + sampler + " sampler, ns a path-step", perStep(seconds));
        }
    }

    private void addSquareRootLine(String job, String engine, double seconds, double error) {
        points.add(new Point(job, engine, seconds / 4, error * 2));
        points.add(new Point(job, engine, seconds * 4, error / 2));
    }

    private static double perStep(double seconds) {
        return seconds * 1e9 / PEER_PATHS / Job.DATES;
    }

    private void draw() {
        Path csv = Program.ROOT.resolve("bench/target/error-against-time.csv");
        Stream<String> rows = points.stream().map(p -> p.job + "," + p.engine + "," + p.seconds + "," + p.error);
        try {
            Files.write(
                    csv,
                    Stream.concat(Stream.of("job,engine,seconds,error"), rows).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Path chart = Program.ROOT.resolve("docs/images/error-against-time.png");
        Program.start(System.getProperty("isopath.python"), Program.ROOT.resolve("bench/chart.py"), csv, chart)
                .output();
    }
}
