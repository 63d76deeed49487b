/**
 * The one reader of tables. A {@code Document} gives raw rows, a {@code InputTable} finds their header and how the file
 * writes numbers and dates, and a {@code Row} parses cells and collects their faults.
 */
@NullMarked
package dev.isopath.api.internal.table;

import org.jspecify.annotations.NullMarked;
