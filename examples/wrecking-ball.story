SCRIPT WreckingBall LASTS 8 background "#dfe8f0";
'A ball on a rod swings through a tower. Try --set mass=2'
VAR REAL mass := 30;
    TEXT title; CAMERA eye;
    SPHERE ball; ROD chain; TRAIL path;
    BOX b1, b2, b3, b4, b5, b6;
    FLOOR ground; GRAVITY pull;

AT 0: ground set color "#c9cfbb" size 300;
      eye set position [-3, 4, 19] target [-1, 3.4, 0];
      title set text "Momentum: $p = mv$" pin "top-right" size 0.6;
      title unfolds LASTS 1.5;

      ball set position [-6.5, 6.5, 0] radius 0.7 mass mass color "#3b4654" metalness 0.4 roughness 0.35;
      chain set first_tie [-1.5, 6.5, 0] second_tie ball radius 0.04;
      path set follows ball memory 0.8 fade TRUE color "tomato" width 5;

      b1 set position [0, 0.5, -0.55] color HUE(0.50);
      b2 set position [0, 0.5, 0.55] color HUE(0.58);
      b3 set position [0, 1.5, -0.55] color HUE(0.12);
      b4 set position [0, 1.5, 0.55] color HUE(0.04);
      b5 set position [0, 2.5, 0] color HUE(0.92);
      b6 set position [0, 3.5, 0] color HUE(0.36);

AT 1.5: pull appears;
AT 2:   eye set position [13, 6, 16] target [2, 2.6, 0] LASTS 5;
