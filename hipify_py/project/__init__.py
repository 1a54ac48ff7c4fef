"""Everything that touches the disk: settings, discovery, headers, trees and writing."""
