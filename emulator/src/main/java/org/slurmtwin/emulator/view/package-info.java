/** The one typed view of a simulation's jobs, nodes and accounts, which every interface prints. */
@NullMarked
package org.slurmtwin.emulator.view;

import org.jspecify.annotations.NullMarked;
