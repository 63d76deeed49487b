/** Benchmarks of the project's targets. Each suite measures its yardsticks in the same run, and reports ratios. */
@NullMarked
package dev.isopath.bench;

import org.jspecify.annotations.NullMarked;
