/** A cluster as its cloud describes it: node arrays, VM sizes, and limits. */
@NullMarked
package org.slurmtwin.model.cloud;

import org.jspecify.annotations.NullMarked;
