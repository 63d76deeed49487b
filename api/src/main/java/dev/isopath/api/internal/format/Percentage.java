package dev.isopath.api.internal.format;

/** A number that a workbook shows as a percentage: 3.5 for 350%. */
public record Percentage(double fraction) {}
