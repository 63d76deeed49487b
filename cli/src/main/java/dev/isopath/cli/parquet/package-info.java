/** Reads Parquet. It lives with the command since its library ships stubs of Hadoop, which would break Spark. */
@NullMarked
package dev.isopath.cli.parquet;

import org.jspecify.annotations.NullMarked;
