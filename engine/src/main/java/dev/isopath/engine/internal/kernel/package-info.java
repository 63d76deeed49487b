/**
 * Arithmetic on rows, at SIMD speed and with the same bits on every CPU and JDK. Only operations that IEEE 754 rounds
 * exactly are used: + - * /, sqrt and fma. Incubator types stay in this package.
 */
@NullMarked
package dev.isopath.engine.internal.kernel;

import org.jspecify.annotations.NullMarked;
