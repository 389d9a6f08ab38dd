/** Options, converters and streams that several families of commands share. */
@NullMarked
package org.slurmtwin.cli.common;

import org.jspecify.annotations.NullMarked;
