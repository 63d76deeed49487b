module example {
    requires dev.isopath.pricing;
}
