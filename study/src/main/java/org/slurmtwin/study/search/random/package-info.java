/** Whole trials from a seed, for the testkit's generators. */
@NullMarked
package org.slurmtwin.study.search.random;

import org.jspecify.annotations.NullMarked;
