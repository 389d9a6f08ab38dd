/** The changes that an expert would try, derived from the configuration and how its jobs fared. */
@NullMarked
package org.slurmtwin.study.advise.candidate;

import org.jspecify.annotations.NullMarked;
