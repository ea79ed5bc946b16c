package dev.calcitelineage.model;

/**
 * A stretch of a file. Lines and columns count from 1, in UTF-16 units; the end column is the first
 * one after the stretch.
 */
public record Span(int line, int column, int endLine, int endColumn) {}
