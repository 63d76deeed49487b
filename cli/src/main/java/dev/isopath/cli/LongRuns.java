package dev.isopath.cli;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.isopath.cli.terminal.Terminal;
import java.lang.management.ManagementFactory;

/** Set-up that only a long run needs. It waits on a thread of its own, so a short run ends before paying for it. */
final class LongRuns {
    /** The engine first looks for the Vector API at about this time. */
    private static final long MODULE_MILLIS = 700;

    private static final long FMA_MILLIS = 1000;

    private LongRuns() {}

    static void prepareInBackground(Terminal terminal) {
        Thread thread = new Thread(() -> prepare(terminal), "isopath-long-runs");
        thread.setDaemon(true);
        thread.start();
    }

    private static void prepare(Terminal terminal) {
        try {
            Thread.sleep(MODULE_MILLIS);
            loadVectorModule();
            Thread.sleep(FMA_MILLIS);
            if (lacksFma()) {
                terminal.note("this processor has no fused multiply-add (FMA): results are the same, but much slower");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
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
