/** What comparisons, sweeps and plans all say of their samples. Internal to the module. */
@NullMarked
package org.slurmtwin.study.verdict;

import org.jspecify.annotations.NullMarked;
