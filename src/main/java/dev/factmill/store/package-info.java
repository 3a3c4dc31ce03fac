/**
 * Files on any Hadoop file system. {@link dev.factmill.store.Storage} is the way to all of them;
 * {@link dev.factmill.store.WikiFolder} keeps a wiki's numbered {@link dev.factmill.store.Snapshot
 * snapshots}. A change to what a snapshot holds needs a new {@code Snapshot.FORMAT} and a way to
 * open the old one.
 */
package dev.factmill.store;
