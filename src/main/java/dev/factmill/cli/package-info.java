/**
 * The command line. Each command takes its options, makes one call down, and prints a summary; a
 * flag is only a short way to set a setting. {@link dev.factmill.cli.Factmill} maps failures to
 * exit codes.
 */
package dev.factmill.cli;
