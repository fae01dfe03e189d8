#pragma once

class QImage;
class QWidget;

namespace lt::test {

/// Checks every widget in view for what all must keep to: a name, room for a finger, and room for its words.
void inspectWidgetsOf(const QWidget& window);

/// Whether any of a picture at double scale was drawn at single scale, and then blown up.
bool hasBlownUpPart(const QImage& picture);

} // namespace lt::test
