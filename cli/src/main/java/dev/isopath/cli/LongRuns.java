package dev.isopath.cli;

import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.isopath.cli.terminal.Terminal;
import java.lang.management.ManagementFactory;

/** Set-up that only a long run needs. It is scheduled for later, so a short run ends before paying for it. */
final class LongRuns {
    /** The engine first looks for the Vector API at about this time. */
    private static final long MODULE_MILLIS = 700;

    private static final long FMA_MILLIS = 1700;

    private LongRuns() {}

    static void prepareInBackground(Terminal terminal) {
        delayedExecutor(MODULE_MILLIS, MILLISECONDS).execute(LongRuns::loadVectorModule);
        delayedExecutor(FMA_MILLIS, MILLISECONDS).execute(() -> warnWithoutFma(terminal));
    }

    private static void warnWithoutFma(Terminal terminal) {
        if (lacksFma()) {
            terminal.note("this processor has no fused multiply-add (FMA): results are the same, but much slower");
        }
    }

    /**
     * Does what {@code --add-modules jdk.incubator.vector} does, without the warning that the flag prints. The jar's
     * manifest exports the package that this needs.
     */
    private static void loadVectorModule() {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
        } catch (ReflectiveOperationException unavailable) {
            // The engine stays on its plain loops, which give the same bits.
        }
    }

    private static boolean lacksFma() {
        try {
            HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return jvm != null && jvm.getVMOption("UseFMA").getValue().equals("false");
        } catch (IllegalArgumentException | LinkageError notHotSpot) {
            return false;
        }
    }
}
