/** Prices books and makes scenarios on Apache Spark, to the bits that one machine gives. */
@NullMarked
package dev.isopath.spark;

import org.jspecify.annotations.NullMarked;
