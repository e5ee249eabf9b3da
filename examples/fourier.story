SCRIPT Fourier LASTS 10;
'A square wave, built up one sine at a time.'
VAR AXES frame; GRAPH square, sum; FORMULA series;
    ANIREAL terms;

AT 0: terms := MIN(1 + TIME / 2, 5);
      frame set members [square, sum] x_range [0, 4 * PI] y_range [-1.6, 1.6] x_label "$x$" size [8, 3.2];
      square set formula SIGN(SIN(x)) color "slategray" dash "dashed";
      sum set color "orange" width 5 formula 4 / PI * (
        SIN(x)
        + MIN(MAX(terms - 1, 0), 1) * SIN(3 * x) / 3
        + MIN(MAX(terms - 2, 0), 1) * SIN(5 * x) / 5
        + MIN(MAX(terms - 3, 0), 1) * SIN(7 * x) / 7
        + MIN(MAX(terms - 4, 0), 1) * SIN(9 * x) / 9);
      series set text "\frac{4}{\pi} \sum_{k\ \mathrm{odd}} \frac{\sin kx}{k}" position [0, 2.4, 0] size 0.3;
      series unfolds LASTS 2;
