/** Reads Parquet. It lives with the command so that the libraries do not depend on Hadoop, as Parquet does. */
@NullMarked
package dev.isopath.cli.parquet;

import org.jspecify.annotations.NullMarked;
