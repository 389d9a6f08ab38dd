/** What overstated requests cost in waiting, and who could help most. */
@NullMarked
package org.slurmtwin.study.waste;

import org.jspecify.annotations.NullMarked;
