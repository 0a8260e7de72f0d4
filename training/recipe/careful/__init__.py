"""All that is fitted to the reader: its heads, its mixtures, and the trees and thresholds of `careful`."""
