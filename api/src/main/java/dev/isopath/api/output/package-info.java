/**
 * Writes tables of any length, a batch at a time, as Arrow, CSV or JSON. {@link dev.isopath.api.output.TableWriter}
 * takes the rows, and {@link dev.isopath.api.output.PendingFile} makes a file appear whole or not at all.
 */
@NullMarked
package dev.isopath.api.output;

import org.jspecify.annotations.NullMarked;
