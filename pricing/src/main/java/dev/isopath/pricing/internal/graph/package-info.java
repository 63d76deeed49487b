/** The payoff graph: its nodes, how a product builds it, and how it is rewritten and run on rows. It knows no market. */
@NullMarked
package dev.isopath.pricing.internal.graph;

import org.jspecify.annotations.NullMarked;
