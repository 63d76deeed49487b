package dev.isopath.engine.internal.kernel;

/** Two steps of a random walk, each drift + deviation z. One thread fills it again and again, so nothing is allocated. */
public final class Stride {
    double firstDrift;
    double firstDeviation;
    double[] firstShocks = {};
    double secondDrift;
    double secondDeviation;
    double[] secondShocks = {};

    public void first(double drift, double deviation, double[] shocks) {
        firstDrift = drift;
        firstDeviation = deviation;
        firstShocks = shocks;
    }

    public void second(double drift, double deviation, double[] shocks) {
        secondDrift = drift;
        secondDeviation = deviation;
        secondShocks = shocks;
    }
}
