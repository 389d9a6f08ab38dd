/**
 * slurmrestd. It reads the view, and changes jobs with the code of sbatch, scancel and scontrol.
 */
@NullMarked
package org.slurmtwin.emulator.rest;

import org.jspecify.annotations.NullMarked;
