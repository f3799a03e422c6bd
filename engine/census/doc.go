// Package census says what a Life pattern is and what becomes of it, and counts
// the objects that random soups leave behind.
//
// Objects are named by apgcodes and soups are made from their names as on
// Catagolue, so that results can be compared with those published there.
package census
