"""The parts of a note that plain code finds, whichever engine wrote its sentences."""
