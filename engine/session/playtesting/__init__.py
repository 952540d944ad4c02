"""A game in the designer's hands: edited, rewound, halted and recorded while it runs."""
