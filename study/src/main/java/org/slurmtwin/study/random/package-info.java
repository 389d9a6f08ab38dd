/** What the generators of slurmtwin's study and testkit draw from. Not a promised API. */
@NullMarked
package org.slurmtwin.study.random;

import org.jspecify.annotations.NullMarked;
